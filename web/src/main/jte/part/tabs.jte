@import dev.procession.web.page.Links
@param String process
@param String current
@param String period = ""
<nav class="tabs" aria-label="Process">
  @template.part.tab(Links.dashboard(process) + period, "Dashboard", current)
  @template.part.tab(Links.map(process), "Map", current)
  @template.part.tab(Links.instances(process), "Instances", current)
</nav>
