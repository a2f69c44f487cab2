package dev.procession.ejb.delivery.alert;

import com.google.common.collect.Iterables;
import dev.procession.engine.address.PathSegments;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The words of one mail: an alert or a withdrawal by itself, and several as a digest. */
record MailText(
    List<AlertMessage> raised,
    List<AlertMessage> withdrawn,
    Function<String, ZoneId> zoneOfProcess) {
  private static final int MOST_LISTED = 20;

  static MailText of(List<AlertMessage> messages, Function<String, ZoneId> zoneOfProcess) {
    return new MailText(
        messages.stream().filter(each -> !each.withdrawn()).toList(),
        messages.stream().filter(AlertMessage::withdrawn).toList(),
        zoneOfProcess);
  }

  /**
   * The plain text.
   *
   * @param site the address of the pages
   */
  String body(String site) {
    StringBuilder text = new StringBuilder(list(raised, "", site));
    if (!withdrawn.isEmpty()) {
      text.append(withdrawn.size() == 1 ? "This alert is" : "These alerts are")
          .append(" withdrawn. A late event, a repair or a new model has shown that ")
          .append(withdrawn.size() == 1 ? "it" : "they")
          .append(" should not have been raised.\n\n")
          .append(list(withdrawn, "Withdrawn: ", site));
    }
    return text + "All alerts, and your subscriptions: " + site + "/alerts\n";
  }

  String subject() {
    if (raised.size() + withdrawn.size() == 1) {
      AlertMessage only = raised.isEmpty() ? withdrawn.get(0) : raised.get(0);
      return (only.withdrawn() ? "Withdrawn: " : "") + only.process() + ": " + only.message();
    }
    List<String> counts = new ArrayList<>();
    if (!raised.isEmpty()) {
      counts.add(Wording.count(raised.size(), "new alert"));
    }
    if (!withdrawn.isEmpty()) {
      counts.add(Wording.count(withdrawn.size(), "withdrawn alert"));
    }
    return String.join(", ", counts);
  }

  private String list(List<AlertMessage> alerts, String mark, String site) {
    StringBuilder text = new StringBuilder();
    if (alerts.size() > 1) {
      Map<String, Long> counts = new TreeMap<>();
      alerts.forEach(
          alert -> counts.merge(alert.trigger() + " in " + alert.process(), 1L, Long::sum));
      counts.forEach(
          (kind, count) ->
              text.append(Wording.number(count)).append(" of ").append(kind).append('\n'));
      text.append(alerts.size() > MOST_LISTED ? "\nThe first " + MOST_LISTED + ":\n\n" : "\n");
    }
    for (AlertMessage alert : Iterables.limit(alerts, MOST_LISTED)) {
      String time = Wording.time(Instant.parse(alert.time()), zoneOfProcess.apply(alert.process()));
      text.append(mark).append(alert.message()).append('\n').append(time).append('\n');
      text.append(site).append("/processes/").append(PathSegments.escape(alert.process()));
      String instance = alert.instance();
      if (instance != null) {
        text.append("/instances/").append(PathSegments.escape(instance));
      }
      text.append("\n\n");
    }
    return text.toString();
  }
}
