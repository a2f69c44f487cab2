@param String part
<%-- On a page that is not live, asks again for a part whose facts are being loaded. --%>
<div hidden hx-get="" hx-trigger="load delay:1s" hx-select="${part}" hx-select-oob="#count" hx-target="${part}"
     hx-swap="outerHTML"></div>
