@import dev.procession.web.page.Links
@param String address
@param String name
<a class="csv" download href="${Links.with(Links.with(address, "format", "csv"), "bom", true)}"
   aria-label="${name} as CSV">CSV</a>
