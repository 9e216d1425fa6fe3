<View>
  <Style>
    .sentence { margin: 8px 0 16px; }
    .sentence * { display: inline !important; font-size: 28px !important; line-height: 1.7 !important; padding: 0 !important; margin: 0 !important; white-space: pre-wrap; }
    .sentence .context * { font-size: 19px !important; }
    .sentence .context { opacity: 0.55; }
    .sentence .target { display: inline-block !important; line-height: 1.3 !important; background: #ffe066; border-radius: 4px; padding: 0 3px !important; }
    .sentence .target * { line-height: 1.3 !important; color: #000 !important; font-weight: 700; }
    .answers label { font-size: 17px; }
    .votes { margin-bottom: 12px; padding: 4px 12px; border-left: 4px solid #888; }
    .votes * { font-size: 17px !important; }
    .guidelines { margin-top: 16px; padding-top: 12px; border-top: 1px solid #8884; font-size: 14px; }
    .guidelines td, .guidelines th { padding: 3px 10px 3px 0; text-align: left; vertical-align: top; }
    .guidelines td:nth-child(2), .guidelines th { white-space: nowrap; }
  </Style>
  <View className="sentence">
    <View className="context"><Text name="before" value="$$before"/></View>
    <Text name="left" value="$$left"/>
    <View className="target"><Text name="word" value="$$word"/></View>
    <Text name="right" value="$$right"/>
    <View className="context"><Text name="after" value="$$after"/></View>
  </View>
  $votes
  <Header value="標示的詞在這裡描述什麼？ What does the marked word describe here?"/>
  <View className="answers">
    <Choices name="answer" toName="word" choice="single-radio" showInline="true" required="true" requiredMessage="請先按 1 到 7 選一個答案。 Press 1 to 7 to choose an answer first.">
      $choices
    </Choices>
  </View>
  <TextArea name="comment" toName="word" rows="1" maxSubmissions="1" editable="true" placeholder="備註（可不填） Comment (optional)"/>
  <View className="guidelines">
    <Header value="標注準則 Guidelines" size="5"/>
    <Markdown value=$guidelines/>
  </View>
</View>
