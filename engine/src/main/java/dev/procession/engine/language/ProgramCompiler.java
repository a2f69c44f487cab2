package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.syntax.Annotation;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.syntax.SourceUnit;
import dev.procession.engine.language.syntax.Stmt;
import dev.procession.engine.language.syntax.TypeName;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a file's declarations and fills its program: types first, then members, then bodies. */
final class ProgramCompiler {
  private static final int MAX_NESTING = 64;

  /** Apama's annotations, which change nothing here, but which a file may name in {@code using}. */
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "com.apama.epl.SideEffectFree",
          "com.apama.epl.OutOfOrder",
          "com.apama.epl.TimeFrom",
          "com.apama.epl.Heartbeat",
          "com.apama.epl.DefaultWait",
          "com.softwareag.connectivity.ExtraFieldsDict",
          "com.softwareag.connectivity.MessageId");

  private final Program program;
  private final TypeCatalog catalog;
  private final SourceUnit unit;
  private final Map<String, String> usings = new HashMap<>();
  private final IdentityHashMap<EventType, Integer> nesting = new IdentityHashMap<>();

  /** A declaration, and what names mean inside it. */
  private record Part(SourceUnit.Declaration written, ProgramNames names) {
    DeclaredType declared() {
      return names.owner();
    }

    Type type(TypeName name) {
      return Type.resolve(name, names::type);
    }

    List<Stmt.Declare> variables() {
      return written.variables().stream().filter(each -> !each.constant()).toList();
    }
  }

  ProgramCompiler(Program program, TypeCatalog catalog, SourceUnit unit) {
    this.program = program;
    this.catalog = catalog;
    this.unit = unit;
  }

  void compile() {
    program.remarks.addAll(unit.remarks());
    Set<String> taken = new HashSet<>();
    List<Part> parts = unit.declarations().stream().map(each -> declare(each, taken)).toList();
    for (TypeName using : unit.usings()) {
      if (catalog.named(using.name()) == null && !ANNOTATIONS.contains(using.name())) {
        throw SourceException.expected(
            using.place(), "a known event type", SourceException.quote(using.name()));
      }
      usings.put(EventType.lastName(using.name()), using.name());
    }
    List<Part> events = parts.stream().filter(part -> !part.written.isMonitor()).toList();
    events.forEach(this::defineFields);
    for (Part event : events) {
      nesting(requireNonNull(event.declared().event), 0, event.written.place());
      catalog.complete(event.declared());
    }
    parts.forEach(this::declareMembers);
    for (Part part : parts) {
      part.written.actions().forEach(routine -> compileBody(part, routine));
      if (part.written.isMonitor()) {
        Monitor monitor = monitor(part);
        program.monitors.add(monitor);
        program.scopes.put(monitor.key(), part.names);
      }
    }
  }

  private Part declare(SourceUnit.Declaration written, Set<String> taken) {
    String name = written.name();
    if (!taken.add(name) || Type.named(EventType.lastName(name)) != null) {
      throw DeclaredType.twice(written.place(), name);
    }
    DeclaredType declared =
        new DeclaredType(name, written.isMonitor() ? null : new EventType(name));
    if (declared.event != null) {
      catalog.name(declared);
      program.events.add(declared.event);
      if (Annotation.find(written.annotations(), "Process") != null) {
        program.ofProcesses.add(name);
      }
    }
    List<String> prefixes =
        List.of(name.substring(0, name.lastIndexOf('.') + 1), unit.prefix(), "");
    return new Part(
        written,
        new ProgramNames(
            program, catalog, usings, prefixes, declared, new Locals(null), catalog.reach));
  }

  private void defineFields(Part part) {
    Map<String, EventType.Field> fields = new LinkedHashMap<>();
    for (Stmt.Declare field : part.variables()) {
      if (field.value() != null) {
        throw SourceException.expected(
            field.value().start(), "';' after an event's field", "a value");
      } else if (fields.put(
              field.name(), new EventType.Field(field.name(), part.type(field.type())))
          != null) {
        throw DeclaredType.twice(field.place(), field.name());
      }
    }
    requireNonNull(part.declared().event).define(List.copyOf(fields.values()));
  }

  /** How deep a new event of the type is. One that must hold itself could never be made. */
  private int nesting(EventType type, int above, Place place) {
    Integer known = nesting.get(type);
    if (above + (known == null ? 0 : known) > MAX_NESTING) {
      throw SourceException.expected(
          place,
          "events nested at most " + MAX_NESTING + " deep",
          "more, or one that holds itself; use an optional or a sequence");
    } else if (known != null) {
      return known;
    }
    int depth = 0;
    for (EventType.Field field : type.fields()) {
      if (field.type().is(Type.Kind.EVENT)) {
        depth = Math.max(depth, 1 + nesting(field.type().event(), above + 1, place));
      }
    }
    nesting.put(type, depth);
    return depth;
  }

  private void declareMembers(Part part) {
    DeclaredType declared = part.declared();
    for (Stmt.Declare variable : part.written.variables()) {
      if (variable.constant()) {
        declared.add(variable.place(), variable.name(), Constants.of(variable, part.names));
      }
    }
    int slot = 0;
    for (Stmt.Declare variable :
        part.written.isMonitor() ? part.variables() : List.<Stmt.Declare>of()) {
      declared.add(
          variable.place(), variable.name(), new Term.Global(part.type(variable.type()), slot++));
    }
    for (SourceUnit.Routine routine : part.written.actions()) {
      Type type =
          Type.action(
              routine.parameters().stream().map(each -> part.type(each.type())).toList(),
              routine.result() == null ? Type.NOTHING : part.type(routine.result()));
      Action action =
          new Action(
              key(declared.name + "." + routine.name()),
              type,
              declared.event != null && !routine.isStatic());
      program.actions.put(action.key, action);
      declared.add(routine.place(), routine.name(), new Term.ActionOf(type, action, null));
    }
  }

  private String key(String name) {
    return name + "@" + program.number();
  }

  private void compileBody(Part part, SourceUnit.Routine routine) {
    Action action =
        requireNonNull(program.actions.get(key(part.written.name() + "." + routine.name())));
    Locals locals = new Locals(null);
    if (action.takesSelf) {
      locals.declare(
          routine.place(), ProgramNames.SELF, requireNonNull(part.declared().event).type());
    }
    for (Stmt.Declare parameter : routine.parameters()) {
      locals.declare(parameter.place(), parameter.name(), part.type(parameter.type()));
    }
    boolean farewell =
        part.written.isMonitor()
            && (routine.name().equals("ondie") || routine.name().equals("onunload"));
    action.body =
        new StatementCompiler(
                program, part.names.with(locals, catalog.reach), action.type.element(), !farewell)
            .body(routine);
    action.slots = locals.size();
  }

  private Monitor monitor(Part part) {
    SourceUnit.Declaration written = part.written;
    Annotation java = Annotation.find(written.annotations(), "Java");
    Action onload = lifeCycle(part, "onload");
    if (java != null && catalog.reach != Names.Reach.ALL) {
      throw new SourceException(java.place(), "A model's monitors cannot be written in Java");
    } else if (java != null && !(part.variables().isEmpty() && written.actions().isEmpty())) {
      throw SourceException.expected(
          written.place(), "no variables or actions in a Java monitor", "some");
    } else if (java == null && onload == null) {
      throw SourceException.expected(written.place(), "an action onload() in the monitor", "none");
    }
    return new Monitor(
        key(written.name()),
        written.name(),
        written.place(),
        part.variables().stream().map(Stmt.Declare::name).toList(),
        initializer(part),
        onload,
        lifeCycle(part, "ondie"),
        lifeCycle(part, "onunload"),
        java == null ? null : java.only("class"));
  }

  private static @Nullable Action lifeCycle(Part part, String name) {
    for (SourceUnit.Routine routine : part.written.actions()) {
      if (routine.name().equals(name)
          && (routine.result() != null || !routine.parameters().isEmpty())) {
        throw SourceException.expected(
            routine.place(), name + "() without parameters or a result", "some");
      }
    }
    return part.declared().members.get(name) instanceof Term.ActionOf action
        ? action.action()
        : null;
  }

  /** Every variable has its default before any is given a value, which may call any action. */
  private Action initializer(Part part) {
    ExpressionChecker checker = new ExpressionChecker(part.names, Dialect.PROGRAM);
    List<CompiledStatement> defaults = new ArrayList<>();
    List<CompiledStatement> values = new ArrayList<>();
    for (Stmt.Declare variable : part.variables()) {
      Term target = requireNonNull(part.declared().members.get(variable.name()));
      defaults.add(
          Assignments.to(
              target,
              ExpressionChecker.initial(target.type(), variable.place()),
              variable.place()));
      if (variable.value() != null) {
        values.add(
            Assignments.to(target, checker.as(target.type(), variable.value()), variable.place()));
      }
    }
    defaults.addAll(values);
    Action action = new Action("", Type.action(List.of(), Type.NOTHING), false);
    action.body = CompiledStatement.inOrder(defaults);
    return action;
  }
}
