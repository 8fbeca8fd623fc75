-- A database as format 2 wrote it: a rated game, games in play, a lobby and unsent messages.
PRAGMA application_id = 1146438735;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'dudo','m001_games','2026-12-25 06:08:58.586151+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'dudo','m002_club','2026-12-25 06:08:58.593302+00:00');
CREATE TABLE actions (
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            action TEXT NOT NULL,
            auto INTEGER NOT NULL,
            salt TEXT,
            PRIMARY KEY (table_id, seq)
        ) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,0,'{"type":"Roll","dice":[4,5,3]}',0,NULL);
INSERT INTO "actions" VALUES(1,1,'{"type":"Deal","cups":[[1,2,3,3,3],[2,4,5,5,6],[1,2,2,4,5]]}',0,'cdfe2dfe39f8b34aea4d6c0336645d79');
INSERT INTO "actions" VALUES(1,2,'{"type":"Leave","seat":2}',0,NULL);
INSERT INTO "actions" VALUES(1,3,'{"type":"Deal","cups":[[1,1,2,2,6],[2,3,3,5,6],[]]}',0,'f578266a5c07d63615e776b236031da9');
INSERT INTO "actions" VALUES(1,4,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,5,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,6,'{"type":"Deal","cups":[[1,1,3,4],[1,2,3,3,6],[]]}',0,'047db2d7fc03c13c9d9919d79859b25b');
INSERT INTO "actions" VALUES(1,7,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,8,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,9,'{"type":"Deal","cups":[[1,2,2,5],[2,5,6,6],[]]}',0,'3a790470e73df7ee4b647137ee75b082');
INSERT INTO "actions" VALUES(1,10,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,11,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,12,'{"type":"Deal","cups":[[4,4,5],[2,2,4,4],[]]}',0,'39857b0a99ba7ee657399048b3939a5a');
INSERT INTO "actions" VALUES(1,13,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,14,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,15,'{"type":"Deal","cups":[[3,3],[2,3,4,5],[]]}',0,'5e3611aa253c2a1101ffc363586b376d');
INSERT INTO "actions" VALUES(1,16,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,17,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,18,'{"type":"Obligar","seat":0,"form":"abierto"}',0,NULL);
INSERT INTO "actions" VALUES(1,19,'{"type":"Deal","cups":[[1],[3,4,5,5],[]]}',0,'41a00e572d224105ec06f01866796382');
INSERT INTO "actions" VALUES(1,20,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,21,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,22,'{"type":"Deal","cups":[[4],[1,2,6],[]]}',0,'12c84fb3fdbafe8cb46ca79b0d10650d');
INSERT INTO "actions" VALUES(1,23,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,24,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(2,0,'{"type":"Roll","dice":[4,4,3]}',0,NULL);
INSERT INTO "actions" VALUES(2,1,'{"type":"Roll","dice":[5,5]}',0,NULL);
INSERT INTO "actions" VALUES(2,2,'{"type":"Roll","dice":[2,1]}',0,NULL);
INSERT INTO "actions" VALUES(2,3,'{"type":"Deal","cups":[[1,1,2,3,6],[1,2,4,4,6],[4,5,5,6,6]]}',0,'b6007dd9c5d7324efdc74631ca09c37f');
INSERT INTO "actions" VALUES(2,4,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":15,"face":2}}',0,NULL);
INSERT INTO "actions" VALUES(2,5,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(2,6,'{"type":"Deal","cups":[[1,3,4,6],[3,5,6,6,6],[1,4,5,6,6]]}',0,'eac9c29e13fab1ad61be2edeaa2cf4d0');
INSERT INTO "actions" VALUES(2,7,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":2,"face":3}}',0,NULL);
INSERT INTO "actions" VALUES(4,0,'{"type":"Roll","dice":[3,2]}',0,NULL);
INSERT INTO "actions" VALUES(4,1,'{"type":"Deal","cups":[[1,1,1,1,6],[2,2,3,5,6]]}',0,'4af26e0bf25da3ae8a02f9d373f7c2fd');
INSERT INTO "actions" VALUES(5,0,'{"type":"Roll","dice":[3,3]}',0,NULL);
INSERT INTO "actions" VALUES(5,1,'{"type":"Roll","dice":[2,4]}',0,NULL);
INSERT INTO "actions" VALUES(5,2,'{"type":"Deal","cups":[[1,2,2,4,5],[1,3,4,5,6]]}',0,'5ecaa8d586105bf2f4d3646ea394f7a0');
INSERT INTO "actions" VALUES(5,3,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":2}}',0,NULL);
INSERT INTO "actions" VALUES(5,4,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(5,5,'{"type":"Deal","cups":[[2,4,4,5],[3,5,6,6,6]]}',0,'67359b8a90a2c778297e563db6d0536c');
CREATE TABLE chats (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "chats" VALUES(-1000000000007,'{"id":-1000000000007,"lang":"es"}');
INSERT INTO "chats" VALUES(-1000000000006,'{"id":-1000000000006,"lang":"es","panel":1}');
INSERT INTO "chats" VALUES(-1000000000005,'{"id":-1000000000005,"lang":"es"}');
INSERT INTO "chats" VALUES(-1000000000004,'{"id":-1000000000004,"lang":"es"}');
INSERT INTO "chats" VALUES(100001,'{"id":100001,"client_lang":"es"}');
INSERT INTO "chats" VALUES(100002,'{"id":100002,"client_lang":"es"}');
INSERT INTO "chats" VALUES(100003,'{"id":100003,"reachable":false}');
CREATE TABLE marks (name TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID
        ;
INSERT INTO "marks" VALUES('alive',1.79817894366886210436e+09);
INSERT INTO "marks" VALUES('outage',0.0);
INSERT INTO "marks" VALUES('synced',1.79817894671599125865e+09);
CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            paced INTEGER NOT NULL,
            rank REAL NOT NULL,
            key TEXT,
            job TEXT NOT NULL,
            UNIQUE (chat, key)
        );
INSERT INTO "outbox" VALUES(141,-1000000000007,1,1.79817894671413373948e+09,NULL,'{"type":"Send","page":{"text":"<b>Ana duda 1 tonto</b> de Beto\n\nAna: 1️⃣2️⃣2️⃣4️⃣5️⃣\nBeto: 1️⃣3️⃣4️⃣5️⃣6️⃣\n\n<b>2 tontos + 2 ases = 4</b>: la apuesta se cumple.\n<b>Ana pierde un dado</b> y queda con 4.","keyboard":[[{"text":"¿Por qué?","data":"w:5:4"}]]},"silent":true}');
INSERT INTO "outbox" VALUES(142,100001,1,1.79817894671485686299e+09,'dice:5','{"type":"Send","page":{"text":"<i>Cuatro · ronda 2 · 9 dados</i>\nAna: 2️⃣4️⃣4️⃣5️⃣"},"silent":true}');
INSERT INTO "outbox" VALUES(143,100002,1,1.79817894671503758431e+09,'dice:5','{"type":"Send","page":{"text":"<i>Cuatro · ronda 2 · 9 dados</i>\nBeto: 3️⃣5️⃣6️⃣6️⃣6️⃣"},"silent":true}');
INSERT INTO "outbox" VALUES(144,-1000000000007,1,1.79817894671519112586e+09,'board:5','{"type":"Board","table":5}');
CREATE TABLE ratings (
            chat INTEGER NOT NULL,
            user INTEGER NOT NULL,
            name TEXT NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (chat, user)
        ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(-1000000000004,100001,'Ana',2.57172621701873573831e+01,8.0582242228023783781e+00,1,0);
INSERT INTO "ratings" VALUES(-1000000000004,100002,'Beto',2.78690486807494259831e+01,8.20524337739799314306e+00,1,1);
INSERT INTO "ratings" VALUES(-1000000000004,100003,'Cami',2.14136891490632166315e+01,8.0582242228023783781e+00,1,0);
CREATE TABLE results (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            won INTEGER NOT NULL,
            dudos INTEGER NOT NULL,
            dudos_won INTEGER NOT NULL,
            calzos INTEGER NOT NULL,
            calzos_won INTEGER NOT NULL,
            bluffs INTEGER NOT NULL,
            bluffs_won INTEGER NOT NULL,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(100001,1,0,3,0,0,0,0,0);
INSERT INTO "results" VALUES(100002,1,1,4,2,0,0,0,0);
INSERT INTO "results" VALUES(100003,1,0,0,0,0,0,0,0);
CREATE TABLE seats (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(100001,1);
INSERT INTO "seats" VALUES(100002,1);
INSERT INTO "seats" VALUES(100003,1);
INSERT INTO "seats" VALUES(100001,2);
INSERT INTO "seats" VALUES(100002,2);
INSERT INTO "seats" VALUES(100003,2);
INSERT INTO "seats" VALUES(100001,3);
INSERT INTO "seats" VALUES(100002,3);
INSERT INTO "seats" VALUES(100001,4);
INSERT INTO "seats" VALUES(100001,5);
INSERT INTO "seats" VALUES(100002,5);
CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            topic INTEGER NOT NULL,
            open INTEGER NOT NULL,
            due REAL,
            record TEXT NOT NULL
        );
INSERT INTO "tables" VALUES(1,-1000000000004,0,0,NULL,'{"id":1,"chat":-1000000000004,"topic":0,"title":"Uno","opener":100001,"settings":{},"status":"finished","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"},{"name":"Cami","user":100003,"lang":"es"}],"ended":1798178942.4595804,"state":{"table":{"dice":[0,3,0],"phase":"over","turn":1,"opener":1,"round":8,"obliged":[0],"out":[2,0]},"_cups":[]},"seq":25,"seal":"3893db58b53e932c33463da351d2e199c518de984026a6240f4066b6cce8e06d","step":24,"board_at":1798178942.3408446,"wanted":25,"posted":24,"floor":25,"noted":true,"ruling":24}');
INSERT INTO "tables" VALUES(2,-1000000000005,0,1,1.79818254534131836885e+09,'{"id":2,"chat":-1000000000005,"topic":0,"title":"Dos","opener":100001,"settings":{},"status":"playing","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"},{"name":"Cami","user":100003,"lang":"es"}],"end_votes":[1],"state":{"table":{"dice":[4,5,5],"turn":1,"round":2,"plays":[{"type":"Play","seat":0,"move":{"type":"Bid","quantity":2,"face":3}}]},"_cups":[[1,3,4,6],[3,5,6,6,6],[1,4,5,6,6]]},"seq":8,"seal":"14eab2f635b66c648c3de84caf6184c2144ffdf8cfcccb581fcb2681ea89f5cb","deadline":1798182545.3413184,"step":5,"board":7,"board_at":1798178945.3413184,"wanted":6,"posted":6,"floor":6,"noted":true,"news":[{"type":"Raised","seat":0,"bid":{"type":"Bid","quantity":2,"face":3},"previous":null,"minimum":1,"rule":"bid.first"}],"ruling":7,"refused":{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":2}}}');
INSERT INTO "tables" VALUES(3,-1000000000006,0,1,1.79822214608500552173e+09,'{"id":3,"chat":-1000000000006,"topic":0,"title":"Tres","opener":100001,"settings":{"pace":"day"},"seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"}],"deadline":1798222146.0850055,"board":2,"board_at":1798178945.8151705,"posted":1,"floor":1}');
INSERT INTO "tables" VALUES(4,100001,0,1,1.80077094642993807797e+09,'{"id":4,"chat":100001,"topic":0,"title":"","opener":100001,"settings":{},"status":"playing","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"🤖 Fácil","level":"facil"}],"state":{"table":{"dice":[5,5],"round":1,"computers":[1]},"_cups":[[1,1,1,1,6],[2,2,3,5,6]]},"seq":2,"seal":"42eab009945de72b06a3798a78aa9bc08258f7f705bbbd4f3ce39f0998eb3fb7","deadline":1800770946.429938,"step":1,"board":14,"board_at":1798178946.429938,"wanted":2,"posted":2,"floor":13,"noted":true,"news":[{"type":"Rolled","dice":[[0,3],[1,2]],"highest":[0]}],"ruling":0}');
INSERT INTO "tables" VALUES(5,-1000000000007,0,1,NULL,'{"id":5,"chat":-1000000000007,"topic":0,"title":"Cuatro","opener":100001,"settings":{},"status":"playing","seats":[{"name":"Ana","user":100001,"lang":"es"},{"name":"Beto","user":100002,"lang":"es"}],"state":{"table":{"dice":[4,5],"round":2},"_cups":[[2,4,4,5],[3,5,6,6,6]]},"seq":6,"seal":"a4d20ebe42f6650e3222019e1d215bb8aee68a68dcef418288be9e4947b04ca9","step":4,"board":4,"board_at":1798178946.6931126,"wanted":5,"posted":3,"floor":4,"noted":true,"ruling":4}');
CREATE TABLE unrated (
            table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            ended REAL
        );
CREATE TABLE updates (id INTEGER PRIMARY KEY, at REAL NOT NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE UNIQUE INDEX tables_open ON tables (chat, topic) WHERE open;
CREATE INDEX tables_chat ON tables (chat, topic);
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX seats_table ON seats (table_id);
CREATE INDEX updates_at ON updates (at);
CREATE INDEX results_table ON results (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',145);
INSERT INTO "sqlite_sequence" VALUES('tables',5);
COMMIT;
