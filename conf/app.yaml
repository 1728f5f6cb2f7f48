browser: true  # open the page in a browser
port: 0  # 0: any that is free
folder: ~/stylonet-cases  # where the app keeps texts and results
