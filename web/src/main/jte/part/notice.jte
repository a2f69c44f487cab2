@param String tone
@param gg.jte.Content content
<div class="notice ${tone}">@template.part.statusIcon(tone)<div>${content}</div></div>
