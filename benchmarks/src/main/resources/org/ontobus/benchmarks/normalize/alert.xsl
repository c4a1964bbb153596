<?xml version="1.0" encoding="UTF-8"?>
<!-- How the usual way turns a CAP 1.2 alert into RDF. Ontobus needs only the XSD for this. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                xmlns:cap="urn:oasis:names:tc:emergency:cap:1.2#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                xpath-default-namespace="urn:oasis:names:tc:emergency:cap:1.2" expand-text="yes">
  <xsl:output method="xml" omit-xml-declaration="yes"/>
  <xsl:param name="id" required="yes"/>

  <xsl:template match="/alert" priority="9">
    <rdf:RDF>
      <cap:alert rdf:about="{$id}">
        <xsl:call-template name="properties">
          <xsl:with-param name="stem" select="$id || '#'"/>
        </xsl:call-template>
      </cap:alert>
    </rdf:RDF>
  </xsl:template>

  <!-- A nested block is named by its position among its namesakes. -->
  <xsl:template name="properties">
    <xsl:param name="stem"/>
    <xsl:for-each-group select="(@* except @xsi:*) | *" group-by="local-name()">
      <xsl:variable name="own" select="string(namespace-uri(ancestor-or-self::node()[namespace-uri()][1]))"/>
      <xsl:variable name="namespace" select="if (ends-with($own, '#') or ends-with($own, '/')) then $own else $own || '#'"/>
      <xsl:for-each select="current-group()">
        <xsl:element name="{local-name()}" namespace="{$namespace}">
          <xsl:apply-templates select=".">
            <xsl:with-param name="iri" select="$stem || local-name() || '.' || position()"/>
          </xsl:apply-templates>
        </xsl:element>
      </xsl:for-each>
    </xsl:for-each-group>
  </xsl:template>

  <xsl:template match="*[* | @*]">
    <xsl:param name="iri"/>
    <rdf:Description rdf:about="{$iri}">
      <xsl:call-template name="properties">
        <xsl:with-param name="stem" select="$iri || ':'"/>
      </xsl:call-template>
    </rdf:Description>
  </xsl:template>

  <xsl:template match="sent | effective | onset | expires">
    <xsl:attribute name="rdf:datatype">http://www.w3.org/2001/XMLSchema#dateTime</xsl:attribute>
    <xsl:value-of select="normalize-space()"/>
  </xsl:template>

  <xsl:template match="web | uri">
    <xsl:attribute name="rdf:datatype">http://www.w3.org/2001/XMLSchema#anyURI</xsl:attribute>
    <xsl:value-of select="normalize-space()"/>
  </xsl:template>

  <xsl:template match="language">
    <xsl:attribute name="rdf:datatype">http://www.w3.org/2001/XMLSchema#language</xsl:attribute>
    <xsl:value-of select="if (text()) then normalize-space() else 'en-US'"/>
  </xsl:template>

  <xsl:template match="size">
    <xsl:attribute name="rdf:datatype">http://www.w3.org/2001/XMLSchema#integer</xsl:attribute>
    <xsl:value-of select="normalize-space()"/>
  </xsl:template>

  <xsl:template match="altitude | ceiling">
    <xsl:attribute name="rdf:datatype">http://www.w3.org/2001/XMLSchema#decimal</xsl:attribute>
    <xsl:value-of select="normalize-space()"/>
  </xsl:template>

  <xsl:template match="* | @*">{.}</xsl:template>
</xsl:stylesheet>
