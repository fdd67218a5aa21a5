@import dev.tunelens.internal.analyses.report.Answer
@import dev.tunelens.internal.page.AnswerBlock
@import dev.tunelens.internal.page.Payload
@import static dev.tunelens.internal.findings.write.Terminal.printable
@param Answer.Point point
@param Payload payload
<li class="${AnswerBlock.isCaution(point) ? "caution" : null}"><span><b>${printable(point.takeaway().headline())}</b> ${printable(point.takeaway().detail())} </span>@template.grounds(point = point, payload = payload)</li>
