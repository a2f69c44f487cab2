@param String api
@param String text
@param String confirm = null
@param String say = null
@param String version = null
@param String go = null
<form class="action" data-api="${api}" data-confirm="${confirm}" data-say="${say}" data-version="${version}"
      data-go="${go}"><button>${text}</button></form>
