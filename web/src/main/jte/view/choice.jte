@import dev.procession.ejb.delivery.view.ViewPart
@import dev.procession.web.view.ViewWords
@param ViewWords words
@param ViewPart part
@param boolean chosen
!{String title = words.title(part);}
<li>
  <label class="tick">
    <input type="checkbox" name="parts" value="${part.spelled()}" checked="${chosen}">
    <span>${title} <small>${words.detail(part)}</small></span>
  </label>
  <button type="button" data-move="up" aria-label="Move up: ${title}">↑</button>
  <button type="button" data-move="down" aria-label="Move down: ${title}">↓</button>
</li>
