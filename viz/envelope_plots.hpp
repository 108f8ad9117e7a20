#pragma once

#include <span>

#include "envelope/criteria/surface.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// The section of each criterion's envelope in the plane of the stress components `first` and `second`, in
/// MPa. There must be at least one criterion. Each curve is labelled with the basis of its card, and only the
/// first is solid. Of the `measured` stresses, those whose other components are zero are drawn as points.
Plot section_plot(std::span<const Criterion* const> criteria, std::size_t first, std::size_t second,
                  std::span<const Stress> measured = {});
/// Tensile strength against the angle between load and beads, with curves as in `section_plot`.
Plot raster_angle_plot(std::span<const Criterion* const> criteria);

/// The envelope over three stress components, coloured by failure mode, with the strength marked on each
/// positive axis.
Scene envelope_scene(const Criterion& criterion, const Triple& components);

}  // namespace beadwise
