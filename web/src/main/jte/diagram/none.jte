@import dev.procession.ejb.user.Role
@import dev.procession.ejb.user.User
@import java.util.List
@param String process
@param User user
<section class="card stack" id="no-diagram">
  <h2>This process has no diagram yet</h2>
  <p>
    With its BPMN diagram, you see the figures on that, and every instance is checked against it.
    The Flowable and Camunda connectors send theirs by themselves.
  </p>
  @if(!user.is(Role.ADMIN))
    <p class="quiet">An admin can upload one.</p>
  @endif
</section>
@if(user.is(Role.ADMIN))
  @template.part.diagramUpload(process = process, known = List.of())
@endif
