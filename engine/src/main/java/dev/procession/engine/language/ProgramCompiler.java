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
  private record ScopedDeclaration(SourceUnit.Declaration written, ProgramNames names) {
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
    List<ScopedDeclaration> all =
        unit.declarations().stream().map(each -> declare(each, taken)).toList();
    for (TypeName using : unit.usings()) {
      if (catalog.named(using.name()) == null && !ANNOTATIONS.contains(using.name())) {
        throw SourceException.expected(
            using.place(), "a known event type", SourceException.quote(using.name()));
      }
      usings.put(EventType.lastName(using.name()), using.name());
    }
    List<ScopedDeclaration> events =
        all.stream().filter(scoped -> !scoped.written.isMonitor()).toList();
    events.forEach(this::defineFields);
    for (ScopedDeclaration event : events) {
      nesting(requireNonNull(event.declared().event), 0, event.written.place());
      catalog.complete(event.declared());
    }
    all.forEach(this::declareMembers);
    for (ScopedDeclaration scoped : all) {
      scoped.written.actions().forEach(declaration -> compileBody(scoped, declaration));
      if (scoped.written.isMonitor()) {
        Monitor monitor = monitor(scoped);
        program.monitors.add(monitor);
        program.scopes.put(monitor.key(), scoped.names);
      }
    }
  }

  private ScopedDeclaration declare(SourceUnit.Declaration written, Set<String> taken) {
    String name = written.name();
    if (!taken.add(name) || Type.named(EventType.lastName(name)) != null) {
      throw DeclaredType.declaredTwice(written.place(), name);
    }
    DeclaredType declared =
        new DeclaredType(name, written.isMonitor() ? null : new EventType(name));
    if (declared.event != null) {
      catalog.name(declared);
      program.events.add(declared.event);
      if (Annotation.find(written.annotations(), "Process") != null) {
        program.processEventNames.add(name);
      }
    }
    List<String> prefixes =
        List.of(name.substring(0, name.lastIndexOf('.') + 1), unit.prefix(), "");
    return new ScopedDeclaration(
        written,
        new ProgramNames(
            program, catalog, usings, prefixes, declared, new Locals(null), catalog.capability));
  }

  private void defineFields(ScopedDeclaration scoped) {
    Map<String, EventType.Field> fields = new LinkedHashMap<>();
    for (Stmt.Declare field : scoped.variables()) {
      if (field.value() != null) {
        throw SourceException.expected(
            field.value().start(), "';' after an event's field", "a value");
      } else if (fields.put(
              field.name(), new EventType.Field(field.name(), scoped.type(field.type())))
          != null) {
        throw DeclaredType.declaredTwice(field.place(), field.name());
      }
    }
    requireNonNull(scoped.declared().event).define(List.copyOf(fields.values()));
  }

  /** How deeply a new event of the type nests other events. A type that holds itself is refused. */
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

  private void declareMembers(ScopedDeclaration scoped) {
    DeclaredType declared = scoped.declared();
    for (Stmt.Declare variable : scoped.written.variables()) {
      if (variable.constant()) {
        declared.add(variable.place(), variable.name(), ConstantNames.of(variable, scoped.names));
      }
    }
    int slot = 0;
    for (Stmt.Declare variable :
        scoped.written.isMonitor() ? scoped.variables() : List.<Stmt.Declare>of()) {
      declared.add(
          variable.place(), variable.name(), new Term.Global(scoped.type(variable.type()), slot++));
    }
    for (SourceUnit.ActionDeclaration declaration : scoped.written.actions()) {
      Type type =
          Type.action(
              declaration.parameters().stream().map(each -> scoped.type(each.type())).toList(),
              declaration.result() == null ? Type.NOTHING : scoped.type(declaration.result()));
      Action action =
          new Action(
              key(declared.name + "." + declaration.name()),
              type,
              declared.event != null && !declaration.isStatic());
      program.actions.put(action.key, action);
      declared.add(declaration.place(), declaration.name(), new Term.ActionOf(type, action, null));
    }
  }

  private String key(String name) {
    return name + "@" + program.number();
  }

  private void compileBody(ScopedDeclaration scoped, SourceUnit.ActionDeclaration declaration) {
    Action action =
        requireNonNull(program.actions.get(key(scoped.written.name() + "." + declaration.name())));
    Locals locals = new Locals(null);
    if (action.takesSelf) {
      locals.declare(
          declaration.place(), ProgramNames.SELF, requireNonNull(scoped.declared().event).type());
    }
    for (Stmt.Declare parameter : declaration.parameters()) {
      locals.declare(parameter.place(), parameter.name(), scoped.type(parameter.type()));
    }
    boolean runsAtEnd =
        scoped.written.isMonitor()
            && (declaration.name().equals("ondie") || declaration.name().equals("onunload"));
    action.body =
        new StatementCompiler(
                program,
                scoped.names.with(locals, catalog.capability),
                action.type.element(),
                !runsAtEnd)
            .body(declaration);
    action.slots = locals.size();
  }

  private Monitor monitor(ScopedDeclaration scoped) {
    SourceUnit.Declaration written = scoped.written;
    Annotation java = Annotation.find(written.annotations(), "Java");
    Action onload = lifeCycle(scoped, "onload");
    if (java != null && catalog.capability != Names.Capability.ALL) {
      throw new SourceException(java.place(), "A model's monitors cannot be written in Java");
    } else if (java != null && !(scoped.variables().isEmpty() && written.actions().isEmpty())) {
      throw SourceException.expected(
          written.place(), "no variables or actions in a Java monitor", "some");
    } else if (java == null && onload == null) {
      throw SourceException.expected(written.place(), "an action onload() in the monitor", "none");
    }
    return new Monitor(
        key(written.name()),
        written.name(),
        written.place(),
        scoped.variables().stream().map(Stmt.Declare::name).toList(),
        initializer(scoped),
        onload,
        lifeCycle(scoped, "ondie"),
        lifeCycle(scoped, "onunload"),
        java == null ? null : java.only("class"));
  }

  private static @Nullable Action lifeCycle(ScopedDeclaration scoped, String name) {
    for (SourceUnit.ActionDeclaration declaration : scoped.written.actions()) {
      if (declaration.name().equals(name)
          && (declaration.result() != null || !declaration.parameters().isEmpty())) {
        throw SourceException.expected(
            declaration.place(), name + "() without parameters or a result", "some");
      }
    }
    return scoped.declared().members.get(name) instanceof Term.ActionOf action
        ? action.action()
        : null;
  }

  /** Every variable has its default before any is given a value, which may call any action. */
  private Action initializer(ScopedDeclaration scoped) {
    ExpressionChecker checker = new ExpressionChecker(scoped.names, Dialect.PROGRAM);
    List<CompiledStatement> defaults = new ArrayList<>();
    List<CompiledStatement> values = new ArrayList<>();
    for (Stmt.Declare variable : scoped.variables()) {
      Term target = requireNonNull(scoped.declared().members.get(variable.name()));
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
