@import dev.procession.web.view.ViewPages
@param ViewPages.Adding page
<div class="card stack" id="adding">
  @if(!page.targets().isEmpty())
    <p class="quiet">The view's filter will apply too.</p>
    <div class="ticks">
      @for(ViewPages.Target target : page.targets())
        !{String address = page.links().page(target.view().id());}
        <form class="action row tick" data-api="POST /api${address}/parts" data-body="json" data-go="${address}"
              data-version="${target.view().version()}" data-say="It is added at the end of the view.">
          <input type="hidden" name="part" value="${target.part().spelled()}">
          <span>
            ${target.view().content().name()}
            @if(target.view().content().shared())<small class="quiet">For all</small>@endif
          </span>
          <button aria-label="Add to ${target.view().content().name()}">Add</button>
        </form>
      @endfor
    </div>
  @endif
  <a href="${page.editor()}">Begin a new view with it</a>
</div>
