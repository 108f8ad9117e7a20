#pragma once

#include <span>

#include "envelope/criteria/surface.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// A curve for each criterion, named by the basis of its card. The first is drawn solid.
/// Those `measured` points that lie in the section are drawn too.
Plot section_plot(std::span<const Criterion* const> criteria, std::size_t first, std::size_t second,
                  std::span<const Stress> measured = {});
Plot raster_angle_plot(std::span<const Criterion* const> criteria);

/// The surface coloured by failure mode, with the strength on each positive axis.
Scene envelope_scene(const Criterion& criterion, const Triple& components);

}  // namespace beadwise
