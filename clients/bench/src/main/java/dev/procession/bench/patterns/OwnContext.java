package dev.procession.bench.patterns;

import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.monitor.Context;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.Library;
import java.time.ZoneOffset;
import java.util.function.Consumer;

/** One of Procession's contexts, with all its limits in force. */
final class OwnContext implements Contender {
  private static final String PROGRAM =
      """
      event Placed { string id; }
      event Shipped { string id; }
      event Late { string id; }
      monitor Lateness {
        action onload() {
          on all Placed() as p -> (wait(%d ms) and not Shipped(id = p.id)) {
            send Late(p.id) to "late";
          }
        }
      }
      """;

  private final Context context;
  private final EventType placed;
  private final EventType shipped;
  private final Consumer<Effect> effects;
  private long now;

  OwnContext(int milliseconds, Consumer<String> late) {
    Library library = new Library(ZoneOffset.UTC, OwnContext.class.getClassLoader());
    Program program = library.load(Source.of("lateness.mon", PROGRAM.formatted(milliseconds)));
    placed = program.events().get(0);
    shipped = program.events().get(1);
    effects =
        effect -> {
          if (effect instanceof Effect.Publish sent) {
            late.accept(String.valueOf(sent.event().get(0)));
          }
        };
    context = new Context(library, ContextValue.MAIN);
    context.handle(new Input.Inject(program.monitors().get(0).key()), 0, effects);
  }

  @Override
  public void advanceTo(long millisecond) {
    now = millisecond * 1000;
    context.handle(new Input.Tick(), now, effects);
  }

  @Override
  public void placed(String order) {
    send(placed, order);
  }

  @Override
  public void shipped(String order) {
    send(shipped, order);
  }

  private void send(EventType type, String order) {
    context.handle(Input.Arrival.of(new EventValue(type, new Object[] {order})), now, effects);
  }

  @Override
  public void close() {
    context.handle(
        new Input.Delete(context.instanceCounts().keySet().iterator().next()), now, effects);
  }
}
