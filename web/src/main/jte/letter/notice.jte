@import dev.procession.web.view.LetterStyle
@param String text
<p style="${LetterStyle.washed("warning")}margin:10px 0;padding:8px 12px;border-radius:8px">${text}</p>
