@param String current
<nav class="tabs" aria-label="Operations">
  @template.part.tab("/operations", "Health", current)
  @template.part.tab("/operations/repairs", "Repairs", current)
  @template.part.tab("/operations/models", "Models", current)
  @template.part.tab("/operations/import", "Import", current)
  @template.part.tab("/operations/monitors", "Monitors", current)
  @template.part.tab("/operations/chains", "Chains", current)
</nav>
