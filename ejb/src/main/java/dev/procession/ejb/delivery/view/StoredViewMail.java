package dev.procession.ejb.delivery.view;

import com.google.common.base.Ascii;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;

/** Sends a destination a view at fixed local times, as its receiver may see it. */
@Entity
@Table(name = "view_mail")
class StoredViewMail {
  @Id long destinationId;
  long viewId;
  String receiver;
  String frequency;
  int dayNumber;
  int minuteOfDay;
  String zone;
  Instant nextDue;

  protected StoredViewMail() {}

  StoredViewMail(
      long destinationId, long viewId, String receiver, MailSchedule schedule, Instant nextDue) {
    this.destinationId = destinationId;
    this.viewId = viewId;
    this.receiver = receiver;
    frequency = Ascii.toLowerCase(schedule.frequency().name());
    dayNumber = schedule.day();
    minuteOfDay = schedule.time().get(ChronoField.MINUTE_OF_DAY);
    zone = schedule.zone().getId();
    this.nextDue = nextDue;
  }

  MailSchedule schedule() {
    return new MailSchedule(
        MailSchedule.Frequency.valueOf(Ascii.toUpperCase(frequency)),
        dayNumber,
        LocalTime.MIDNIGHT.plusMinutes(minuteOfDay),
        ZoneId.of(zone));
  }
}
