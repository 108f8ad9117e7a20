#pragma once

/// How far filament in a hot barrel still is from the wall's temperature, from 1 at the inlet to 0, by
/// Graetz's plug flow. `fourier` is pi a L / Q.
namespace beadwise {

double core_temperature_lag(double fourier);
double mean_temperature_lag(double fourier);

}  // namespace beadwise
