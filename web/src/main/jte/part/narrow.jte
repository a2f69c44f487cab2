@param String address
@param String name
<a class="funnel" href="${address}" title="Filter this page to these" aria-label="Filter to ${name}"
  ><svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 3h12l-4.6 5.6V13l-2.8-1.4V8.6z"/></svg></a>
