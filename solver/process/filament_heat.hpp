#pragma once

/// The heating of filament in the barrel, by Graetz's solution for plug flow past a wall of fixed
/// temperature.
///
/// The lag is (wall temperature - T) / (wall temperature - inlet temperature): 1 at the inlet, and 0 once the
/// filament is heated through. `fourier` is the Fourier number pi a L / Q, for thermal diffusivity a, heated
/// length L and volume rate Q.
namespace beadwise {

/// The lag on the filament's axis.
double core_temperature_lag(double fourier);
/// The lag averaged over the filament's section.
double mean_temperature_lag(double fourier);

}  // namespace beadwise
