@import dev.tunelens.internal.analyses.report.Answer
@import dev.tunelens.internal.page.AnswerBlock
@import dev.tunelens.internal.page.Payload
@param Answer.Point point
@param Payload payload
!{var further = AnswerBlock.furtherTable(point.takeaway(), point.findings());}
<span class="grounds"><a href="#evidence" data-evidence="${payload.add(point)}">evidence</a>@if(further.isPresent()) · <a href="#more-tables" data-further="${further.get().name()}">${further.get().name()}</a>@endif</span>