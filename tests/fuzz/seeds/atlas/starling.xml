<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0" y="0" width="4" height="6" frameX="-1" frameY="-1" frameWidth="8" frameHeight="8" rotated="true" pivotX="4" pivotY="8"/></TextureAtlas>
