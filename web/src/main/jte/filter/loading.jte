@import dev.procession.ejb.user.User
@param String page
@param User user
<div class="card">The server is still preparing the filters of ${page}. Load the page again in a moment.</div>
