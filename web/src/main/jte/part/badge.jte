@param String tone
@param String text
<span class="badge ${tone}">@template.part.statusIcon(tone)${text}</span>
