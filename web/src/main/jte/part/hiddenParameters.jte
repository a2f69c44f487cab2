@import dev.procession.web.page.Links
@import java.util.Map
@param String address
<%-- Lets a form keep the parameters of an address. --%>
@for(Map.Entry<String, String> parameter : Links.parameters(address))
  <input type="hidden" name="${parameter.getKey()}" value="${parameter.getValue()}">
@endfor
