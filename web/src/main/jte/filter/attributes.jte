@import dev.procession.ejb.analysis.Offers
@import dev.procession.engine.model.filter.Fields
@import java.util.List
@param List<Offers.Attribute> attributes
@param String chosen
@param String prefix = ""
<%-- The options of a list of values and fields, but for those that no instance has. --%>
!{var values = attributes.stream().map(each -> each.name()).filter(each -> !Fields.isField(each)).map(Fields::label).toList();}
@for(boolean fields : List.of(false, true))
  !{var group = attributes.stream().filter(each -> Fields.isField(each.name()) == fields)
      .filter(each -> each.instances() > 0 || (prefix + each.name()).equals(chosen)).toList();}
  @if(!group.isEmpty())
    <optgroup label="${fields ? "Fields of events" : "Values"}">
      @for(Offers.Attribute attribute : group)
        <option value="${prefix + attribute.name()}" selected="${(prefix + attribute.name()).equals(chosen)}"
          >${Fields.label(attribute.name())}${attribute.name().equals("span") ? " (first event to last)" : ""}${fields && values.contains(Fields.label(attribute.name())) ? " (field)" : ""}</option>
      @endfor
    </optgroup>
  @endif
@endfor
