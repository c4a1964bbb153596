<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/" name="again">
    <xsl:call-template name="again"/>
  </xsl:template>
</xsl:stylesheet>
