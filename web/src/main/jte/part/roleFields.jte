@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import dev.procession.engine.wording.Wording
@import java.util.List
@param List<String> processes
@param User shown = null
<label>Role
  <select name="role">
    @for(String role : Role.ALL)
      <option value="${role}" selected="${shown != null && role.equals(shown.role())}">${Wording.label(role)}</option>
    @endfor
  </select>
  <small>
    Viewers read. Editors also change KPIs and acknowledge alerts. Admins do all. Producers only send events.
  </small>
</label>
@if(!processes.isEmpty())
  <fieldset class="row">
    <legend>Limit a viewer or an editor to <span class="quiet">(none ticked means all)</span></legend>
    @for(String process : processes)
      <label class="tick">
        <input type="checkbox" name="processes" value="${process}"
               checked="${shown != null && shown.processes() != null && shown.sees(process)}">${process}
      </label>
    @endfor
  </fieldset>
@endif
