<?xml version="1.0" encoding="UTF-8"?>
<events xmlns:mon="http://www.ibm.com/xmlns/prod/websphere/monitoring/7.5"
    xmlns:ibm="http://www.ibm.com/xmlns/prod/websphere/monitoring/7.5/extensions"
    xmlns:wle="http://www.ibm.com/xmlns/prod/websphere/lombardi/7.5">
  <mon:monitorEvent mon:id="ev-1">
    <mon:eventPointData>
      <mon:kind>bpmnx:PROCESS_STARTED</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:15:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000001</ibm:sequenceId>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
  </mon:monitorEvent>
  <mon:monitorEvent mon:id="ev-2">
    <mon:eventPointData>
      <mon:kind>bpmnx:ACTIVITY_READY</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:15:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000002</ibm:sequenceId>
      <mon:model mon:type="bpmn:userTask" mon:id="review">
        <mon:name>Review claim</mon:name>
        <mon:instance mon:id="3"/>
      </mon:model>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
  </mon:monitorEvent>
  <mon:monitorEvent mon:id="ev-3">
    <mon:eventPointData>
      <mon:kind>bpmnx:ACTIVITY_ACTIVE</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:20:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000003</ibm:sequenceId>
      <mon:model mon:type="bpmn:userTask" mon:id="review">
        <mon:name>Review claim</mon:name>
        <mon:instance mon:id="3"><mon:role mon:id="PERFORMER"><mon:resource mon:id="clerk-1"/></mon:role></mon:instance>
      </mon:model>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
  </mon:monitorEvent>
  <mon:monitorEvent mon:id="ev-4">
    <mon:eventPointData>
      <mon:kind>bpmnx:ACTIVITY_COMPLETED</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:45:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000004</ibm:sequenceId>
      <mon:model mon:type="bpmn:userTask" mon:id="review">
        <mon:name>Review claim</mon:name>
        <mon:instance mon:id="3"/>
      </mon:model>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
    <mon:applicationData>
      <wle:tracking-point wle:name="Review claim (POST)">
        <wle:tracked-field wle:name="amount" wle:type="xs:decimal">19.90</wle:tracked-field>
        <wle:tracked-field wle:name="approved" wle:type="xs:boolean">true</wle:tracked-field>
        <wle:tracked-field wle:name="excess" wle:type="xs:integer"/>
        <wle:kpi-data wle:name="Cost" wle:type="xs:decimal">4</wle:kpi-data>
      </wle:tracking-point>
    </mon:applicationData>
  </mon:monitorEvent>
  <mon:monitorEvent mon:id="ev-5">
    <mon:eventPointData>
      <mon:kind>bpmnx:EVENT_THROWN</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:45:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000005</ibm:sequenceId>
      <mon:model mon:type="bpmn:endEvent" mon:id="paid">
        <mon:name>Paid</mon:name>
        <mon:instance mon:id="4"/>
      </mon:model>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
  </mon:monitorEvent>
  <mon:monitorEvent mon:id="ev-6">
    <mon:eventPointData>
      <mon:kind>bpmnx:PROCESS_COMPLETED</mon:kind>
      <mon:time mon:of="occurrence">2026-03-02T10:45:00.000+01:00</mon:time>
      <ibm:sequenceId>0000000006</ibm:sequenceId>
      <mon:model mon:type="bpmn:process" mon:id="p-1"><mon:name>Claim</mon:name><mon:instance mon:id="412"/></mon:model>
      <mon:model mon:type="wle:processApplication" mon:id="app-1"><mon:name>Insurance</mon:name></mon:model>
    </mon:eventPointData>
  </mon:monitorEvent>
</events>
