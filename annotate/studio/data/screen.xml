<View className="screen<en> english</en>">
  <Style>$style</Style>
  <View className="place"><Header size="5" value="$$place"/></View>
  <View className="notice"><Header size="5" value="$$notice.for$edition"/></View>
  <View className="context"><Header size="5" value="$$before"/></View>
  <View className="sentence">
    <Header size="5" value="$$left"/>
    <View className="target"><Text name="word" value="$$word"/></View>
    <Header size="5" value="$$right"/>
  </View>
  <View className="context"><Header size="5" value="$$after"/></View>
  $votes
  <View className="marker alone"><Header size="5" value="$$alone"/></View>
  <View className="question main">
    <Header size="5" value="<zh>標示的詞在這裡描述什麼？ </zh>What does the marked word describe here?"/>
  </View>
  <View className="suggestion main"><Header size="5" value="$$suggestion"/></View>
  <View className="answers main">
    <Choices name="answer" toName="word" choice="single-radio" showInline="true">$choices</Choices>
  </View>
  $further
  <View className="comment" visibleWhen="choice-selected">
    <TextArea name="comment" toName="word" rows="1" maxSubmissions="1" editable="true" placeholder="<zh>備註（可不填） </zh>Comment (optional)"/>
  </View>
  <View className="stamp"><TextArea name="guidelines" toName="word" rows="1" value="$version"/></View>
  <View className="guidelines">
    <HyperText name="page" inline="true" selectionEnabled="false" clickableLinks="true" value=$guidelines/>
  </View>
</View>
