@import dev.procession.engine.model.filter.Fields
@import dev.procession.engine.wording.Wording
@import dev.procession.web.kpi.Headline
@import dev.procession.web.kpi.Tiles
@import dev.procession.web.page.Bars
@import dev.procession.web.view.LetterStyle
@import dev.procession.web.view.ViewLetter
@param ViewLetter letter
@param Tiles.Tile tile
!{Headline headline = tile.headline();}
<div style="${LetterStyle.CARD}">
  <h2 style="${LetterStyle.TITLE}">
    <a href="${letter.link(headline.page())}" style="${LetterStyle.LINK}">${headline.kpi().title()}</a>
  </h2>
  <p style="${LetterStyle.QUIET}">${letter.note(headline)}</p>
  <p style="margin:2px 0">
    <b style="font-size:26px">${headline.figure()}</b> ${headline.unit()}
    @if(headline.status() != null)
      <b style="${LetterStyle.washed(headline.tone())}margin-left:6px;padding:3px 9px;border-radius:12px;
                font-size:13px;white-space:nowrap">${headline.verdict()}</b>
    @endif
  </p>
  @if(!letter.projection(headline).isEmpty())
    <p style="margin:2px 0;font-size:13px">${letter.projection(headline)}</p>
  @endif
  @if(tile.change() != null)
    <p style="${LetterStyle.QUIET}">
      <b style="${LetterStyle.colour(tile.change().tone())}">${tile.change().amount()}</b> ${tile.change().since()}
    </p>
  @endif
  @for(Tiles.Breakdown breakdown : tile.breakdowns())
    <p style="${LetterStyle.QUIET}margin-top:8px">
      By ${Fields.words(breakdown.dimension())}${breakdown.tooLarge() ? ": too many to compare" : ""}
    </p>
    <table style="${LetterStyle.TABLE}margin-top:0">
      @for(Bars.Bar bar : breakdown.bars().bars())
        <tr>
          <td style="width:38%;padding:2px 0">${bar.label()}</td>
          <td style="padding:2px 8px">
            <div style="width:${bar.percent()}%;height:6px;border-radius:3px;background:#6c86ec"></div>
          </td>
          <td style="width:22%;text-align:right;white-space:nowrap">${bar.item().text()}</td>
        </tr>
      @endfor
    </table>
    @if(breakdown.bars().others() > 0)
      <p style="${LetterStyle.QUIET}">and ${Wording.number(breakdown.bars().others())} more</p>
    @endif
  @endfor
</div>
