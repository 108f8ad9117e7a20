#pragma once

#include "materials/setting.hpp"

namespace beadwise {

/// If `cell` lists the raster angles of alternating layers, such as "±45" or "0/90", stores that layup in
/// `setting` and returns true. The setting's angle becomes the equivalent angle, whose squared sine is the
/// mean of those of the layers.
bool read_layup(std::string_view cell, Setting& setting);

/// The equivalent angle of the setting's layup, as `read_layup` defines it. Missing without alternating
/// layers.
double layup_angle(const Setting& setting);

}  // namespace beadwise
