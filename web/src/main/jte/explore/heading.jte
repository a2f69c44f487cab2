@import dev.procession.web.explore.RowOrder
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.page.Links
@param FilterBar bar
@param RowOrder order
@param String column
@param String name
<th scope="col" class="${RowOrder.DIMENSIONS.contains(column) ? null : "amount"}" aria-sort="${order.direction(column)}">
  <a href="${Links.with(bar.address(), "sort", order.next(column))}#table">${name}</a>
</th>
