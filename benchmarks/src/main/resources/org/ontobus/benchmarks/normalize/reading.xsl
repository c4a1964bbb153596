<?xml version="1.0" encoding="UTF-8"?>
<!-- How the usual way maps a mast's reading onto the shared type. Ontobus has mapping.ttl for this. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                xmlns:ob="urn:ontobus:core#" xmlns:weather="urn:example:weather#"
                xpath-default-namespace="urn:example:mast" expand-text="yes">
  <xsl:output method="xml" omit-xml-declaration="yes"/>
  <xsl:param name="id" required="yes"/>

  <xsl:template match="/Reading">
    <rdf:RDF>
      <weather:Wind rdf:about="{$id}">
        <ob:timestamp rdf:datatype="http://www.w3.org/2001/XMLSchema#dateTime">{@at}</ob:timestamp>
        <weather:station>{site}</weather:station>
        <weather:speed rdf:datatype="http://www.w3.org/2001/XMLSchema#decimal">{speed}</weather:speed>
        <weather:direction rdf:datatype="http://www.w3.org/2001/XMLSchema#integer">{bearing}</weather:direction>
        <weather:condition>{state}</weather:condition>
      </weather:Wind>
    </rdf:RDF>
  </xsl:template>
</xsl:stylesheet>
