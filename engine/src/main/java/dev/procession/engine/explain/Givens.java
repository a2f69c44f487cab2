package dev.procession.engine.explain;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Criterion;
import dev.procession.engine.model.filter.DiagramWords;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.model.filter.Vocabulary;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a filter has said already, and so explains nothing. That follows from the filter and the
 * model, never from how well a trait fits: a real cause may fit perfectly.
 */
public final class Givens {
  /** An ID, and what other findings say in another form. */
  private static final Set<String> NEVER =
      Set.of("instance", "completed", "lastActivity", "lastResource");

  private final Model model;
  private final Set<String> named = new HashSet<>();
  private final Set<String> sources = new HashSet<>();
  private final Set<String> activities = new HashSet<>();
  private final Set<String> resources = new HashSet<>();

  /** The members that the filter names. A resource may have the same name. */
  private final Set<String> members = new HashSet<>();

  private boolean wholePath;
  private boolean didSomething;
  private boolean lacksSomething;

  public Givens(Model model, Filter filter) {
    this.model = model;
    add(filter);
    for (String name : named) {
      sources.addAll(model.lineage().sources(name));
    }
    if (!Collections.disjoint(named, Set.of("completed", "ended"))
        || named.stream().anyMatch(this::movesWithClock)) {
      sources.add("status");
    }
    sources.forEach(source -> activities.addAll(model.lineage().activities(source)));
  }

  private boolean movesWithClock(String name) {
    return Vocabulary.OF_RUNNING.contains(name) && !model.declares(name);
  }

  private void add(Filter filter) {
    for (Filter.Part part : filter.parts()) {
      named.addAll(part.names());
      Criterion criterion = part.criterion();
      if (criterion instanceof Criterion.HasStatus) {
        named.add("status");
      } else if (criterion instanceof Criterion.OnMap onMap) {
        activities.addAll(List.of(onMap.mark().name(), onMap.mark().target()));
        didSomething |= onMap.present();
        lacksSomething |= !onMap.present();
        if (onMap.mark().kind() == MapKind.AT) {
          named.add("status");
        } else if (onMap.view() == View.DIAGRAM) {
          addOfDiagram(onMap.mark());
        }
      } else if (criterion instanceof Criterion.InOrder order) {
        activities.addAll(List.of(order.earlier(), order.later()));
        didSomething = true;
      } else if (criterion instanceof Criterion.Involves involves) {
        resources.add(involves.resource());
      } else if (criterion instanceof Criterion.OfVariant) {
        wholePath = true;
        named.add("events");
      } else if (criterion instanceof Criterion.Behind behind) {
        behind.kpi().measures().forEach(this::add);
        members.addAll(behind.members().values());
        activities.addAll(Maps.filterKeys(behind.members(), "activity"::equals).values());
      } else if (criterion instanceof Criterion.Among among) {
        members.addAll(among.members().keySet());
        if (among.column().equals(Vocabulary.LAST_ACTIVITY)) {
          activities.addAll(among.members().keySet());
          didSomething = true;
        }
      } else if (criterion instanceof Criterion.Meets) {
        part.parameters().values().forEach(each -> members.add(each.replaceFirst("^.*?=", "")));
      }
    }
  }

  private void addOfDiagram(Mark mark) {
    DiagramMark kind = DiagramMark.kindOf(mark);
    if (kind == DiagramMark.SKIPPED || kind == DiagramMark.EXTRA) {
      named.addAll(Vocabulary.OF_CONFORMANCE);
      lacksSomething |= kind == DiagramMark.SKIPPED;
    } else if (kind == DiagramMark.STANDING) {
      named.add("status");
    }
    activities.addAll(new DiagramWords(model.vocabulary().diagrams()).activities(mark.name()));
  }

  private void add(Measure measure) {
    named.addAll(model.lineage().readBy(measure));
    AdHoc adHoc = measure.adHoc();
    if (adHoc != null) {
      adHoc
          .filters()
          .forEach(
              each -> add(FilterReader.read(model.vocabulary(), each, Instant.EPOCH).filter()));
    }
  }

  /** Whether a value or a field made the selection, went into what did, or is made from that. */
  public boolean covers(String name) {
    if (NEVER.contains(name) || movesWithClock(name) || sources.contains(name)) {
      return true;
    }
    if (name.equals("status") && named.contains("duration")) {
      return true;
    }
    Set<String> own = model.lineage().sources(name);
    boolean twin = own.size() > 1 && sources.containsAll(Sets.difference(own, Set.of(name)));
    return twin
        || !Collections.disjoint(own, named)
        || own.stream().map(model.lineage()::activities).anyMatch(this::coversAnyOf);
  }

  private boolean coversAnyOf(Collection<String> some) {
    return some.stream().anyMatch(each -> wholePath || activities.contains(each));
  }

  /** Whether a finding only repeats the filter. */
  boolean covers(Finding finding) {
    Trait trait = finding.trait();
    Contrast contrast = finding.contrast();
    String name = trait.names().get(0);
    return switch (trait.kind()) {
      case ACTIVITY -> coversAnyOf(trait.names());
      // Those who did something have taken the ways around it less often.
      case PATH ->
          coversAnyOf(trait.names()) || (contrast.isCommoner() ? lacksSomething : didSomething);
      // Where one was involved, others were needed less.
      case RESOURCE ->
          resources.contains(name)
              || members.contains(name)
              || (!resources.isEmpty() && !contrast.isCommoner());
      case PRESENCE -> covers(name) || comesWithActivity(finding);
      case VALUE, LENGTH -> covers(name) || namesActivityOrResource(trait);
    };
  }

  /** A field that only one activity's events have is present just where that was done. */
  private boolean comesWithActivity(Finding finding) {
    Contrast contrast = finding.contrast();
    boolean present = finding.trait().parameters().get("where").get(0).endsWith("!=" + Share.NONE);
    return present
        ? (wholePath || didSomething) && contrast.others() == 0
        : (wholePath || lacksSomething) && contrast.selected() == 1;
  }

  /** A field may hold the activity or the resource once more. */
  private boolean namesActivityOrResource(Trait trait) {
    String condition = trait.parameters().get("where").get(0);
    String start = Fields.spelled(trait.names().get(0)) + "=";
    return Sets.union(activities, resources).stream()
        .anyMatch(each -> condition.equals(start + each));
  }
}
