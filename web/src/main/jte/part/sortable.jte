@import dev.procession.engine.model.filter.Fields
@import dev.procession.web.instance.InstanceList
@param InstanceList page
@param String name
@param boolean amount = false
<th scope="col" class="${amount ? "amount" : null}" aria-sort="${page.sortOf(name)}">
  <a href="${page.sortedBy(name)}">${Fields.label(name)}</a>
</th>
