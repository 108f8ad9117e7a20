#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "envelope/criteria/surface.hpp"
#include "io/output/output_files.hpp"

namespace beadwise {

/// Writes the surfaces, sections, pictures and cards of an envelope into a folder, and retires those of an
/// earlier one. `criteria` holds the envelope and then, if that is an allowable, its mean.
void write_envelope(std::span<const Criterion* const> criteria, std::vector<Triple> more_triples,
                    std::span<const Stress> measured, const std::filesystem::path& folder,
                    OutputFiles& files);

/// Marks the cards, surfaces and report of an earlier run for removal, unless this run writes them again.
void retire_envelope(const std::filesystem::path& folder, OutputFiles& files);

}  // namespace beadwise
