@import dev.procession.engine.wording.Wording
@import dev.procession.web.explore.GroupGrid
@import dev.procession.web.explore.GroupRow
@import dev.procession.web.explore.GroupTable
@param GroupTable table
@param GroupGrid grid
!{int across = 1 - grid.down();}
<section class="card stack" id="picture">
  <div class="heading">
    <h2>
      ${table.title()}
      @if(!grid.whole())
        <span class="quiet">· those with the most instances</span>
      @endif
    </h2>
    <p class="legend">The stronger the colour, the higher the value</p>
  </div>
  @if(grid.lines().isEmpty())
    <p class="quiet">No instance counts towards it in this period.</p>
  @else
    <div class="scrolls shaded" id="grid" role="region" aria-label="Chart" tabindex="0">
      <table>
        <thead>
          <tr>
            <td></td>
            @for(String column : grid.columns())
              <th scope="col">${table.member(across, column)}</th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @for(String line : grid.lines())
            <tr>
              <th scope="row">${table.member(grid.down(), line)}</th>
              @for(String column : grid.columns())
                !{GroupRow cell = grid.cell(line, column);}
                <td>
                  @if(cell != null)
                    <a class="shade-${grid.shade(cell)}" href="${table.behind(cell, false)}">
                      ${table.headline().brief(cell.value())}
                      @if(table.hasCounts())
                        <small title="${Wording.count(cell.instances(), "instance")}">(${Wording.number(cell.instances())})</small>
                      @endif
                    </a>
                  @endif
                </td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
