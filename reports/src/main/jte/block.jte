@import dev.tunelens.internal.page.AnswerBlock
@import dev.tunelens.internal.page.Block
@import dev.tunelens.internal.page.Page
@import dev.tunelens.internal.page.Payload
@import static dev.tunelens.internal.findings.write.Terminal.printable
@param Page page
@param Block block
@param Payload payload
!{boolean half = block instanceof AnswerBlock.Conclusion || block instanceof AnswerBlock.Shipment || (block instanceof Block.Figure f && !f.chart().wide());}
<div class="${half ? "half" : "full"}" data-scope="${page.positions(block.scope())}" hidden="${page.hides(block.scope())}">
@if(block instanceof Block.Figure figure)
<figure data-chart="${payload.add(figure)}"></figure>
@elseif(block instanceof Block.Grid grid)
<details data-table="${payload.add(grid)}" open="${grid.open()}"><summary>${printable(grid.title())}</summary></details>
@elseif(block instanceof Block.Title title)
<h3>${printable(title.text())}</h3>
@elseif(block instanceof Block.Prose prose)
<p>${printable(prose.text())}</p>
@elseif(block instanceof Block.Listing listing && listing.kind() == Block.Listing.Kind.PROSE)
!{String[] parts = listing.spans();}
<p>@for(int i = 0; i < parts.length; i++)@if(i % 2 == 0)${parts[i]}@else<code>${parts[i]}</code>@endif@endfor</p>
@elseif(block instanceof Block.Listing listing)
<pre class="${listing.kind().label()}">${listing.text()}</pre>
@elseif(block instanceof AnswerBlock answer)
@template.answer(page = page, block = answer, payload = payload)
@elseif(block instanceof Block.Notes notes)
<ul class="notes">
@for(var note : notes.notes())
<li class="${note.severity()}"><span class="tag">${note.warning() ? "warning" : "note"}</span> ${printable(note.message())}
@if(note.places().size() == 1)
<small>${printable(note.places().get(0))}</small>
@elseif(note.places().size() > 1)
<details><summary>${note.places().size()} places</summary>
@for(String place : note.places().subList(0, Math.min(note.places().size(), 500)))
<small>${printable(place)}</small>
@endfor
</details>
@endif
</li>
@endfor
</ul>
@elseif(block instanceof Block.Facts facts)
<dl>
@for(var fact : facts.facts().entrySet())
<dt>${printable(fact.getKey())}</dt><dd>${printable(fact.getValue())}</dd>
@endfor
</dl>
@endif
</div>
