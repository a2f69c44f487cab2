package dev.procession.engine.instance;

import dev.procession.engine.event.LoggedEvent;
import java.time.Instant;
import java.util.List;

/**
 * What one work request asks for. With no events and no {@code recompute}, it does what is due.
 *
 * @param sent when the earliest of its causes was sent
 * @param recompute whether to compute the instance again in any case, as after a repair
 */
public record Work(String instance, List<LoggedEvent> events, boolean recompute, Instant sent) {}
