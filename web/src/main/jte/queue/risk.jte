@import dev.procession.engine.wording.Wording
@param double risk
!{String tone = risk >= 0.5 ? "bad" : risk >= 0.2 ? "warning" : "good";}
@template.part.badge(tone, Wording.risk(risk))
