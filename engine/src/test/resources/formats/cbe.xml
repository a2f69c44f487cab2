<?xml version="1.0" encoding="UTF-8"?>
<CommonBaseEvents xmlns="http://www.ibm.com/AC/commonbaseevent1_0_1">
  <CommonBaseEvent globalInstanceId="CE1" creationTime="2026-03-02T09:15:00.000Z" sequenceNumber="1" extensionName="BPC.BFM.PROCESS.START">
    <contextDataElements name="ECSCurrentID" type="ECSID"><contextValue>_PI:40</contextValue></contextDataElements>
    <contextDataElements name="ECSParentID" type="ECSID"><contextValue>_PI:12</contextValue></contextDataElements>
    <extendedDataElements name="BPCEventCode" type="string"><values>21000</values></extendedDataElements>
    <extendedDataElements name="processTemplateName" type="string"><values>Claim</values></extendedDataElements>
  </CommonBaseEvent>
  <CommonBaseEvent globalInstanceId="CE2" creationTime="2026-03-02T09:15:00.000Z" sequenceNumber="2" extensionName="BPC.BFM.ACTIVITY.MESSAGE">
    <contextDataElements name="ECSCurrentID" type="ECSID"><contextValue>_AI:51</contextValue></contextDataElements>
    <contextDataElements name="ECSParentID" type="ECSID"><contextValue>_PI:40</contextValue></contextDataElements>
    <extendedDataElements name="BPCEventCode" type="string"><values>21006</values></extendedDataElements>
    <extendedDataElements name="activityTemplateName" type="string"><values>Review</values></extendedDataElements>
    <extendedDataElements name="processTemplateName" type="string"><values>Claim</values></extendedDataElements>
  </CommonBaseEvent>
  <CommonBaseEvent globalInstanceId="CE3" creationTime="2026-03-02T09:45:00.000Z" sequenceNumber="3">
    <wbi:event xmlns:wbi="http://www.ibm.com/xmlns/prod/websphere/monitoring/6.1" xmlns:bpc="urn:example:bpc">
      <wbi:eventHeaderData>
        <wbi:ECSCurrentID>_AI:51</wbi:ECSCurrentID>
        <wbi:ECSParentID>_PI:40</wbi:ECSParentID>
      </wbi:eventHeaderData>
      <wbi:eventPointData>
        <wbi:eventNature>EXIT</wbi:eventNature>
        <bpc:BPCEventCode>21011</bpc:BPCEventCode>
        <bpc:processTemplateName>Claim</bpc:processTemplateName>
        <bpc:activityTemplateName>Review</bpc:activityTemplateName>
        <bpc:principal>clerk-1</bpc:principal>
      </wbi:eventPointData>
      <wbi:applicationData><claim><amount>19.90</amount></claim></wbi:applicationData>
    </wbi:event>
  </CommonBaseEvent>
  <CommonBaseEvent globalInstanceId="CE4" creationTime="2026-03-02T09:45:00.000Z" sequenceNumber="4" extensionName="BPC.BFM.PROCESS.STATUS">
    <contextDataElements name="ECSCurrentID" type="ECSID"><contextValue>_PI:40</contextValue></contextDataElements>
    <contextDataElements name="ECSParentID" type="ECSID"><contextValue>_PI:12</contextValue></contextDataElements>
    <extendedDataElements name="BPCEventCode" type="string"><values>21002</values></extendedDataElements>
    <extendedDataElements name="processTemplateName" type="string"><values>Claim</values></extendedDataElements>
  </CommonBaseEvent>
  <CommonBaseEvent globalInstanceId="CE5" creationTime="2026-03-02T09:45:00.000Z" sequenceNumber="5" extensionName="BPC.BFM.PROCESS.STATUS">
    <contextDataElements name="ECSCurrentID" type="ECSID"><contextValue>_PI:40</contextValue></contextDataElements>
    <contextDataElements name="ECSParentID" type="ECSID"><contextValue>_PI:12</contextValue></contextDataElements>
    <extendedDataElements name="BPCEventCode" type="string"><values>21004</values></extendedDataElements>
    <extendedDataElements name="processTemplateName" type="string"><values>Claim</values></extendedDataElements>
  </CommonBaseEvent>
</CommonBaseEvents>
