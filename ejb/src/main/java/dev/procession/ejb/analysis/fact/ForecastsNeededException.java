package dev.procession.ejb.analysis.fact;

/**
 * A reading has turned out to need forecasts, and is to be repeated with them. So other readings
 * never wait for those.
 */
public final class ForecastsNeededException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ForecastsNeededException() {
    super("The reading needs forecasts", null, false, false);
  }
}
