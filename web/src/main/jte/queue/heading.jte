@import dev.procession.web.forecast.QueueOrder
@import dev.procession.web.page.Links
@param String address
@param QueueOrder order
@param String name
@param String label
<th scope="col" aria-sort="${order.of(name)}"><a href="${Links.with(address, "sort", order.after(name))}">${label}</a></th>
