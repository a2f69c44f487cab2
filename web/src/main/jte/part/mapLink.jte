@import dev.procession.web.map.Drawing
@import gg.jte.Content
@param Drawing.Subject subject
@param String classes
@param Content content
<%-- Leads to the instances. map.js offers the other addresses in a menu. --%>
<a class="${classes}" href="${subject.target().instances()}" data-narrowed="${subject.target().narrowed()}"
   data-without="${subject.without()}">
  <title>${subject.tooltip()}</title>
  ${content}
</a>
