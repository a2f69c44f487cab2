@import dev.procession.ejb.user.User
@import dev.procession.web.filter.FilterBar
@import dev.procession.web.filter.FilterPopups
@import java.util.List
@param List<FilterPopups.Year> page
@param User user
<nav class="card quarters" aria-label="Quarters">
  @for(FilterPopups.Year year : page)
    <p>
      <a href="${year.whole().link()}"><b>${year.whole().text()}</b></a>
      @for(FilterBar.Chip quarter : year.quarters())
        <a href="${quarter.link()}" aria-label="${quarter.text()}">${quarter.text().substring(0, 2)}</a>
      @endfor
    </p>
  @else
    <p class="quiet">No instance has started yet.</p>
  @endfor
</nav>
