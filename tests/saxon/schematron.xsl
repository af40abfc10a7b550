<?xml version="1.0" encoding="UTF-8"?>
<!--
  Turns Schematron into XSLT in the usual way, with a mode for each pattern and a template for each rule. The result
  prints "error:ID", "warning:ID" or, where a test cannot be evaluated, "failed:ID" for each finding. It covers what the
  rules for e-invoices use.
-->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:out="urn:generated"
    xmlns:s="http://purl.oclc.org/dsdl/schematron">
  <xsl:namespace-alias stylesheet-prefix="out" result-prefix="xsl"/>
  <xsl:mode name="include" on-no-match="shallow-copy"/>
  <xsl:mode name="instantiate" on-no-match="shallow-copy"/>
  <xsl:mode name="generate" on-no-match="deep-skip"/>

  <xsl:template match="/">
    <xsl:variable name="whole"><xsl:apply-templates mode="include"/></xsl:variable>
    <xsl:variable name="concrete"><xsl:apply-templates select="$whole" mode="instantiate"/></xsl:variable>
    <xsl:apply-templates select="$concrete/*" mode="generate"/>
  </xsl:template>

  <xsl:template match="s:include" mode="include">
    <xsl:apply-templates select="document(@href)/*" mode="include"/>
  </xsl:template>

  <xsl:template match="s:pattern[@abstract = 'true']" mode="instantiate"/>
  <xsl:template match="s:pattern[@is-a]" mode="instantiate">
    <xsl:copy>
      <xsl:apply-templates select="//s:pattern[@id = current()/@is-a]/*" mode="instantiate">
        <xsl:with-param name="values" tunnel="yes" select="map:merge(s:param ! map { '$' || normalize-space(@name): string(@value) })"
            xmlns:map="http://www.w3.org/2005/xpath-functions/map"/>
      </xsl:apply-templates>
    </xsl:copy>
  </xsl:template>
  <xsl:template match="@context | @test | @value" mode="instantiate">
    <xsl:param name="values" tunnel="yes" select="map {}"/>
    <xsl:attribute name="{name()}">
      <xsl:analyze-string select="." regex="\$[\w_-]+">
        <xsl:matching-substring><xsl:value-of select="($values(.), .)[1]"/></xsl:matching-substring>
        <xsl:non-matching-substring><xsl:value-of select="."/></xsl:non-matching-substring>
      </xsl:analyze-string>
    </xsl:attribute>
  </xsl:template>

  <xsl:template match="s:schema" mode="generate">
    <out:stylesheet version="3.0">
      <xsl:for-each select="s:ns"><xsl:namespace name="{@prefix}" select="@uri"/></xsl:for-each>
      <xsl:copy-of select="xsl:function"/>
      <xsl:apply-templates select="s:let, s:pattern/s:let" mode="generate"/>
      <out:template match="/">
        <xsl:for-each select="s:pattern[s:rule]"><out:apply-templates select="." mode="{generate-id()}"/></xsl:for-each>
      </out:template>
      <xsl:for-each select="s:pattern[s:rule]">
        <out:template match="text()" mode="{generate-id()}" priority="-1"/>
        <xsl:for-each select="s:rule">
          <out:template match="{@context}" mode="{generate-id(..)}" priority="{last() - position() + 1}">
            <xsl:apply-templates mode="generate"/>
            <out:apply-templates select="*" mode="#current"/>
          </out:template>
        </xsl:for-each>
      </xsl:for-each>
    </out:stylesheet>
  </xsl:template>

  <xsl:template match="s:let" mode="generate">
    <out:variable name="{@name}" select="{@value}"/>
  </xsl:template>

  <xsl:template match="s:assert | s:report" mode="generate">
    <out:try>
      <out:if test="{if (self::s:assert) then 'not' else 'boolean'}(({@test}))">
        <xsl:value-of select="' ' || (if (@flag = ('warning', 'information')) then 'warning:' else 'error:') || @id"/>
      </out:if>
      <out:catch><xsl:value-of select="' failed:' || @id"/></out:catch>
    </out:try>
  </xsl:template>
</xsl:stylesheet>
