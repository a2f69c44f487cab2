@import dev.procession.ejb.delivery.mail.MailSettings
@import java.util.List
@import java.util.Locale
@param MailSettings.Stored stored
@param String site
!{boolean set = stored != null; MailSettings.Smtp smtp = set ? stored.smtp() : null;}
<form class="card stack" data-api="PUT /api/mail" data-body="json" data-say="The mail server is set."
      data-version="${set ? stored.version() : "none"}">
  <h2>Mail server</h2>
  <div class="pair">
    <label>Host <input name="host" value="${set ? smtp.host() : ""}" required></label>
    <label>Port <input name="port" type="number" value="${set ? smtp.port() : 587}" required></label>
  </div>
  <label>Encryption
    <select name="security">
      @for(String name : List.of("STARTTLS", "TLS", "None"))
        <option value="${name.toLowerCase(Locale.ROOT)}"
                selected="${set && name.equalsIgnoreCase(smtp.security())}">${name}</option>
      @endfor
    </select>
  </label>
  <div class="pair">
    <label>User <input name="user" value="${set ? smtp.user() : ""}" autocomplete="off"></label>
    <label>Password
      <input name="password" type="password" autocomplete="new-password"
             placeholder="${set && smtp.password() != null ? "Unchanged" : ""}">
    </label>
  </div>
  <label>Sender <input name="sender" value="${set ? smtp.sender() : ""}" required></label>
  <label>Address of these pages, for links <input name="site" value="${set ? smtp.site() : site}" required></label>
  <button class="primary">Save</button>
</form>
