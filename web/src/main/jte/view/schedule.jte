@import dev.procession.ejb.delivery.view.MailSchedule
@import dev.procession.ejb.delivery.view.ViewMails
@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import dev.procession.web.page.Links
@import dev.procession.web.view.ViewLinks
@import dev.procession.web.view.ViewPages
@import java.time.DayOfWeek
@import java.util.Locale
@param ViewPages.Mailed page
@param User user
!{ViewLinks links = new ViewLinks(page.model().process()); String name = page.view().content().name();}
!{ViewMails.ViewMail mail = page.mail(); MailSchedule schedule = page.schedule();}
!{String api = "/api" + links.mail(page.view().id()); String chosen = schedule.frequency().name();}
@template.part.frame(title = name + " by mail", user = user, content = @`
  <link rel="stylesheet" href="/assets/views.css">
  <nav class="trail" aria-label="Breadcrumb">
    <a href="${Links.dashboard(links.process())}">${page.model().title()}</a> /
    <a href="${links.all()}">Views</a> / <a href="${links.page(page.view().id())}">${name}</a> /
  </nav>
  @template.part.live(heading = name + " by mail", freshness = page.freshness(), content = @`
    @if(!page.hasServer())
      @template.part.notice(tone = "warning", content = @`
        No mail goes out until an admin sets a mail server.
        @if(user.is(Role.ADMIN))<a href="/alerts/subscriptions">Set one</a>@endif
      `)
    @endif
    @if(mail != null)
      <ul class="card narrow entries" id="your-mail">
        <li>
          <div>
            <b>${mail.address()}</b> gets it ${schedule.words()}.
            <p class="quiet">
              Next on ${Wording.time(mail.next(), schedule.zone())}
              @if(mail.delivered() != null) · last sent ${Wording.time(mail.delivered(), schedule.zone())}@endif
            </p>
            @if(mail.failure() != null)
              <p>
                @template.part.badge("bad", "Not delivered") ${mail.failure()}.
                ${mail.waiting() ? "The server keeps trying." : "The server has given up on this one."}
              </p>
            @elseif(mail.waiting())
              <p>@template.part.badge("running", "On its way")</p>
            @endif
          </div>
          @template.part.action(api = "POST " + api + "/send", text = "Send me one now", version = mail.version(),
                                say = "It is on its way to {address}.")
          @template.part.action(api = "DELETE " + api, text = "Stop this mail", version = mail.version(),
                                say = "You no longer get this view by mail.")
        </li>
      </ul>
    @endif
  `)
  <form class="card narrow stack" id="schedule" data-api="PUT ${api}" data-body="json"
        data-version="${mail == null ? "none" : mail.version()}" data-say="The view goes to {address}.">
    <label>Mail address
      <input name="address" inputmode="email" autocomplete="email" value="${mail == null ? "" : mail.address()}"
             required>
    </label>
    <div class="pair">
      <label>How often
        <select name="frequency">
          @for(MailSchedule.Frequency each : MailSchedule.Frequency.values())
            !{String word = each.name().toLowerCase(Locale.ROOT);}
            <option value="${word}" selected="${each.name().equals(chosen)}">${Wording.capital(word)}</option>
          @endfor
        </select>
      </label>
      <label class="if-weekly">On
        <select name="weekday">
          @for(DayOfWeek each : DayOfWeek.values())
            !{String word = each.name().toLowerCase(Locale.ROOT);}
            <option value="${word}" selected="${chosen.equals("WEEKLY") && each.getValue() == schedule.day()}"
              >${Wording.capital(word)}</option>
          @endfor
        </select>
      </label>
      <label class="if-monthly">On day
        <select name="day">
          @for(int day = 1; day <= 31; day++)
            <option value="${day}" selected="${chosen.equals("MONTHLY") && day == schedule.day()}"
              >${day}${day > 28 ? ", or the month's last" : ""}</option>
          @endfor
        </select>
      </label>
      <label>At <input name="time" type="time" value="${schedule.time().toString()}" required></label>
      <label>Time zone
        <select name="zone">
          @for(String zone : page.zones())
            <option>${zone}</option>
          @endfor
        </select>
      </label>
    </div>
    <p class="quiet">
      The mail has the figures that you may see, with a CSV file of each table.
      Its days and times are those of ${page.model().zone().getId()}.
    </p>
    <button class="primary">${mail == null ? "Get it by mail" : "Save"}</button>
  </form>
`)
