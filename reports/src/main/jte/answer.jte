@import dev.tunelens.internal.base.Words
@import dev.tunelens.internal.page.AnswerBlock
@import dev.tunelens.internal.page.Page
@import dev.tunelens.internal.page.Payload
@import static dev.tunelens.internal.findings.write.Terminal.printable
@param Page page
@param AnswerBlock block
@param Payload payload
@if(block instanceof AnswerBlock.Opening opening)
<div class="opening">
<div>
<ul class="findings">
@for(var point : opening.points())
@template.finding(point = point, payload = payload)
@endfor
</ul>
@if(opening.warnings() > 0)
<p class="warnings"><a href="#data-quality">${Words.count(opening.warnings(), "warning")} about the input</a></p>
@endif
</div>
@if(opening.figure().isPresent())
<div class="shown"><figure data-chart="${payload.add(opening.figure().get())}"></figure></div>
@endif
</div>
@elseif(block instanceof AnswerBlock.Conclusion conclusion)
!{var lead = conclusion.points().get(0);}
<div class="conclusion">
@if(!conclusion.subject().isEmpty())
<small>${printable(conclusion.subject())}</small>
@endif
<div class="${AnswerBlock.isCaution(lead) ? "lead caution" : "lead"}"><div><h3>${printable(lead.takeaway().headline())}</h3> ${printable(lead.takeaway().detail())} </div>@template.grounds(point = lead, payload = payload)</div>
<ul class="findings">
@for(var point : conclusion.shown())
@template.finding(point = point, payload = payload)
@endfor
</ul>
@if(!conclusion.folded().isEmpty())
<details><summary>${Words.count(conclusion.folded().size(), "more finding")}</summary><ul class="findings">
@for(var point : conclusion.folded())
@template.finding(point = point, payload = payload)
@endfor
</ul></details>
@endif
</div>
@elseif(block instanceof AnswerBlock.Shipment shipment)
<div class="shipment">
<table>
<thead><tr><th>Setting</th>@if(shipment.hasBaseline())<th>Baseline</th>@endif<th>Chosen</th></tr></thead>
<tbody>
@for(var setting : shipment.settings())
<tr class="${setting.changed() ? "changed" : null}"><td>${printable(setting.name())}</td>@if(shipment.hasBaseline())<td>${printable(setting.baseline())}</td>@endif<td>${setting.withheld() ? "(withheld)" : printable(setting.value())}</td></tr>
@endfor
</tbody>
</table>
<dl>
<dt>${shipment.runs().size() > 1 ? "Runs" : "Run"}</dt><dd>@for(String id : shipment.runs())<a href="#runs" class="run" data-group="${printable(shipment.group())}">${printable(id)}</a> @endfor</dd>
@for(var fact : shipment.facts().entrySet())
<dt>${fact.getKey()}</dt><dd>${printable(fact.getValue())}</dd>
@endfor
</dl>
<button data-copy>Copy settings</button> <select aria-label="Style" hidden="${shipment.emitted().size() < 2}">@for(String style : shipment.emitted().keySet())<option>${style}</option>@endfor</select>
@for(String text : shipment.emitted().values())
<pre hidden>${text}</pre>
@endfor
</div>
@elseif(block instanceof AnswerBlock.Overview overview)
<div class="scroll overview"><table>
<thead><tr><th>Workload</th>@for(String heading : overview.headings())<th>${printable(heading)}</th>@endfor@if(overview.hasGains())<th colspan="2">Gain, with its interval</th>@endif<th>Leading parameter</th></tr></thead>
<tbody>
@for(var row : overview.rows())
<tr><td><button data-workload="${page.workloads().indexOf(row.name())}">${printable(row.name())}</button></td>@for(int i = 0; i < row.cells().size(); i++)<td data-label="${i == 0 ? null : printable(overview.headings().get(i))}">${printable(row.cells().get(i))}</td>@endfor
@if(row.gain().isPresent())
!{var gain = row.gain().get();}
<td data-label="Gain">${gain.text()}</td><td><svg class="gain" aria-hidden="true"><rect x="${Math.min(gain.zero(), gain.end())}%" width="${Math.abs(gain.end() - gain.zero())}%" y="2" height="10"></rect><line x1="${gain.low()}%" x2="${gain.high()}%" y1="7" y2="7"></line></svg></td>
@elseif(overview.hasGains())
<td></td><td></td>
@endif
<td data-label="Leading parameter">${printable(row.leader())}</td></tr>
@endfor
</tbody>
</table></div>
@endif
