@param String page
<div class="card">This cannot be added to a view. ${page}.</div>
