<tileset name="art" tilewidth="16" tileheight="16" objectalignment="center">
 <tileoffset x="0" y="4"/>
 <tile id="1" type="Door"><image width="32" height="48"/>
  <objectgroup><object name="post" x="4" y="20" width="9" height="28"/><object template="2" x="16" y="0"/></objectgroup>
 </tile>
 <tile id="2"><properties><property name="solid" value="true"/>
  <property name="body" type="class" propertytype="Body"><properties><property name="mass" value="2"/></properties></property>
 </properties></tile>
 <wangsets><wangset><wangcolor name="Water"/><wangtile tileid="0" wangid="0,1,0,1,0,0,0,1"/></wangset></wangsets>
</tileset>
