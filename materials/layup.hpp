#pragma once

#include "materials/setting.hpp"

namespace beadwise {

/// If the text lists the raster angles of alternating layers, such as "±45" or "0/90", gives the setting that
/// layup and returns true. The setting's angle becomes the one with the layers' mean squared sine.
bool read_layup(std::string_view cell, Setting& setting);

/// The angle that stands for the alternating layers of a setting; missing if it has none.
double layup_angle(const Setting& setting);

}  // namespace beadwise
