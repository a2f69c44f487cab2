@import dev.procession.web.page.Links
@import java.util.List
<%-- Without a process it asks for one, and suggests those that are known. --%>
@param String process = null
@param List<String> known = List.of()
!{String api = process == null ? "/api/processes/{process}" : "/api" + Links.dashboard(process);}
<form class="card row upload" data-api="PUT ${api}/diagram?file={diagram}" data-body="diagram"
      data-say="The diagram is deployed, in version {version}.">
  <label>A diagram in BPMN 2.0 <input type="file" name="diagram" accept=".bpmn,.bpmn2,.xml" required></label>
  @if(process == null)
    <label>For the process <input name="process" list="known-processes" autocomplete="off" required></label>
    <datalist id="known-processes">
      @for(String each : known)
        <option value="${each}"></option>
      @endfor
    </datalist>
  @endif
  <button class="primary">Upload</button>
</form>
