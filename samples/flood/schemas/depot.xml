<?xml version="1.0" encoding="UTF-8"?>
<!-- What the depot sends, declared by a Hermes type message. -->
<h:hermes xmlns:h="http://www.cl.cam.ac.uk/~ey204">
  <type>
    <addtype typename="RoadClosure" extends="BaseEvent">
      <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:depot">
        <xs:element name="RoadClosure">
          <xs:complexType>
            <xs:all>
              <xs:element name="reported" type="xs:dateTime"/>
              <xs:element name="road" type="xs:string"/>
              <xs:element name="crossing" type="xs:string"/>
              <xs:element name="impact" type="xs:string"/>
            </xs:all>
          </xs:complexType>
        </xs:element>
      </xs:schema>
    </addtype>
  </type>
</h:hermes>
